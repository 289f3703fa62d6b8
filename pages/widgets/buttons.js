// The browser's half of buttons.py. Streamlit's sanitiser drops a script that holds a tag.
if (!window.riskliftSave) {
  const saved = new Set();
  window.riskliftSave = (token, address, name) => {
    if (saved.has(token)) return; // the element was drawn again
    saved.add(token);
    Object.assign(document.createElement("a"), { href: `.${address}`, download: name }).click();
  };

  const main = '[data-testid="stMain"]';
  const typedIn = () => document.activeElement.closest(".stNumberInput input, .stTextInput input");
  const onButtons = (target, type, act) => {
    const heard = (event) => event.target.closest?.(`${main} .stButton button`) && act(event);
    target.addEventListener(type, heard, { capture: true });
  };

  // Leaving the field now would redraw the page, which can move the button before it is let go.
  onButtons(window, "mousedown", (event) => typedIn() && event.preventDefault());
  // So the field is confirmed by the click itself, and both reach the server together.
  onButtons(window, "click", (event) => {
    const field = typedIn();
    // Once left, an emptied number would become its minimum, unless the field allows a blank.
    if (field?.closest(".stNumberInput") && !field.value && !field.placeholder) {
      event.stopPropagation();
    } else {
      field?.blur();
    }
  });
  // A refused number stays on the screen while the server keeps the old one, so nothing may act.
  onButtons(document, "click", (event) => {
    const refused = document.querySelectorAll(`${main} .stNumberInput [aria-invalid="true"]`);
    const shown = [...refused].find((field) => field.offsetParent && !field.closest("[inert]"));
    if (shown) {
      event.stopPropagation();
      shown.focus();
    }
  });
}
