from tests.examples import loans


def test_a_balanced_svm_is_trained_and_its_surrogate_is_named(visit):
    visit.upload(loans(400)).go("models").set("selectbox", "Model", "svm")
    visit.set("selectbox", "Balancing", "kmeans-smote").press("Train")
    visit.go("explain", explain="One case")
    assert "fidelity" in visit.text
    assert "K-Means SMOTE + SVM" in visit.go("explain", explain="All cases").text
