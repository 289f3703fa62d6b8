"""Five published studies, step by step, and three mistakes to see for oneself."""

import streamlit as st

from risklift.core.classroom.contrasts import DEMONSTRATIONS
from risklift.core.classroom.lessons import LESSONS
from risklift.pages.classroom_views.lessons import show_demonstration, show_lesson
from risklift.pages.server.visitors import current_workspace
from risklift.pages.widgets.inputs import one_of

TOPICS = {name: lesson.title for name, lesson in LESSONS.items()} | {
    name: f"Mistake: {about.title[0].lower()}{about.title[1:]}"
    for name, about in DEMONSTRATIONS.items()
}

st.title("Classroom")
classroom = current_workspace().classroom
with st.columns(2)[0]:
    about = "Five published studies, then three classic mistakes. Everything runs live."
    topic = classroom.topic = one_of("Lesson", "topic", classroom.topic or "", TOPICS, help=about)
if topic in LESSONS:
    show_lesson(topic)
else:
    show_demonstration(topic)
