import { fill, h, part } from "./dom.js";
import { button } from "./widgets.js";

const [SHORT_MS, LONG_MS] = [6000, 12_000];

/** The passing line at the foot of the map. @param {import("../page.js").Page} page */
export function installToast(page) {
  const toast = part("toast");
  let timer = 0;
  const hide = () => {
    if (toast.matches(":hover, :focus-within")) timer = setTimeout(hide, 1000);
    else toast.hidden = true;
  };
  page.on("say", ({ text, warning, busy, action }) => {
    clearTimeout(timer);
    part("spoken").textContent = text;
    toast.classList.toggle("warning", Boolean(warning));
    fill(
      toast,
      h("span", { dir: "auto" }, text),
      action && button(action.label, action.run, "quiet"),
    ).hidden = !text;
    if (!busy) timer = setTimeout(hide, warning ? LONG_MS : SHORT_MS);
  });
  page.on("opened", () => (toast.hidden = true));
  page.on("notice", ({ kind, text }) => {
    const review = {
      label: page.text("isle-map-review"),
      run: () => page.openPanel("inbox", undefined, { focus: true }),
    };
    page.say(text, {
      warning: kind === "warning",
      action: kind === "imported" ? review : undefined,
    });
  });
}
