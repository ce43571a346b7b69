// A lesson, its exercise and its solution have one file name, so their tabs would look the same.
// This is a JupyterLab extension in the form that its builder would give it, so it needs no build.
{
  const marked = (folder, word, colour) => {
    // A tab's tooltip holds its path.
    const tab = `.lm-TabBar-tab:is([title*=" ${folder}/"], [title*="/${folder}/"])[title*=".ipynb"]`;
    return `${tab} .lm-TabBar-tabLabel::before {
      content: "${word}"; margin-right: 4px; padding: 0 4px; border-radius: 3px;
      color: white; background: ${colour};
    }`;
  };
  const plugin = {
    id: "lecture-tabs:plugin",
    autoStart: true,
    activate() {
      const style = document.head.appendChild(document.createElement("style"));
      style.textContent =
        marked("exercises", "Exercise", "#0072b2") + marked("solutions", "Solution", "#595959");
    },
  };
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["lecture-tabs"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
