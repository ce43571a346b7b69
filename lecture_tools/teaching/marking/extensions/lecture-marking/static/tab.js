// Opens the marking page in a tab. The page is in a frame, so that it has the keys to itself.
// This is a JupyterLab extension in the form that its builder would give it, so it needs no build.

/**
 * @typedef {{id: string, node: HTMLElement, title: {label: string}, onActivateRequest(): void}} Widget
 * @typedef {{Widget: new () => Widget}} Lumino
 * @typedef {Record<string, Record<string, {get(): Promise<() => Lumino>}>>} Shared By name and version.
 * @typedef {object} Shell
 * @property {(widget: Widget, area: string) => void} add
 * @property {(id: string) => void} activateById
 * @property {() => void} collapseLeft
 * @typedef {object} App
 * @property {Promise<void>} restored
 * @property {Shell} shell
 * @property {{serverSettings: {baseUrl: string}}} serviceManager
 */
{
  /** @type {(app: App, lumino: Lumino) => void} */
  const openTab = (app, lumino) => {
    const tab = new lumino.Widget();
    const frame = tab.node.appendChild(document.createElement("iframe"));
    tab.id = "lecture-marking";
    tab.title.label = "Marking";
    tab.onActivateRequest = () => frame.contentWindow?.focus();
    frame.title = "Marking";
    frame.style.cssText = "width: 100%; height: 100%; border: 0; display: block";
    frame.src = `${app.serviceManager.serverSettings.baseUrl}marking/index.html`;
    app.shell.collapseLeft(); // it takes room, and may list the students' feedback by name
    app.shell.add(tab, "main");
    app.shell.activateById(tab.id);
  };

  /** @type {Shared} */
  let shared = {};
  const plugin = {
    id: "lecture-marking:plugin",
    autoStart: true,
    /** @param {App} app */
    async activate(app) {
      const [widgets] = Object.values(shared["@lumino/widgets"]);
      const lumino = (await widgets.get())();
      app.restored.then(() => openTab(app, lumino));
    },
  };
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["lecture-marking"] = {
    /** @param {Shared} scope */
    init(scope) {
      shared = scope;
    },
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
