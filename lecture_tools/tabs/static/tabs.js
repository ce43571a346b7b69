// Looks after the tabs of the course's notebooks: their labels, and the memory of their kernels.
// This is a JupyterLab extension in the form that its builder would give it, so it needs no build.

/**
 * @template T
 * @typedef {{connect(slot: (sender: unknown, value: T) => void): void}} Signal
 */
/**
 * @typedef {{id: string, execution_state?: string}} Kernel
 * @typedef {{id: string, path: string, kernel: Kernel | null}} Session
 * @typedef {object} SessionContext
 * @property {Session | null} session
 * @property {string} path
 * @property {Promise<void>} ready
 * @property {boolean} isDisposed
 * @property {object} kernelPreference
 * @property {() => Promise<boolean>} startKernel Gives true if the learner has to choose one.
 * @property {Signal<{header: {msg_type: string}}>} iopubMessage
 * @typedef {object} Notebook
 * @property {Iterable<{executionState?: string}>} cells
 * @property {string} defaultKernelName
 * @property {(key: string) => unknown} getMetadata
 * @typedef {{ready: Promise<void>, model: Notebook, sessionContext: SessionContext}} Context
 * @typedef {{isVisible: boolean, sessionContext?: SessionContext}} Panel
 * @typedef {object} App
 * @property {Promise<void>} restored
 * @property {{execute(name: string, args: object): Promise<unknown>}} commands
 * @property {{widgets(area: string): Iterable<Panel>, currentChanged?: Signal<unknown>}} shell
 * @property {{addWidgetExtension(kind: string, extension: object): void}} docRegistry
 * @property {{sessions: Sessions, kernels: Running<Kernel>}} serviceManager
 * @typedef {Running<Session> & {findByPath(path: string): Promise<Session | undefined>}} Sessions
 * @typedef {{ran: boolean, lastShown: number}} Use
 */
/**
 * @template T
 * @typedef {object} Running
 * @property {() => Iterable<T>} running
 * @property {() => Promise<void>} refreshRunning
 * @property {(id: string) => Promise<void>} shutdown
 */
{
  const KERNELS_KEPT = 2; // a lesson and its exercise; a third leaves no margin under 1 GB
  const REVIEW_EVERY_MS = 500;

  /** A lesson, its exercise and its solution have one file name, so their tabs need a mark. */
  const markTabs = () => {
    /** @type {(folder: string, word: string, colour: string) => string} */
    const marked = (folder, word, colour) => {
      // A tab's tooltip holds its path.
      const tab = `.lm-TabBar-tab:is([title*=" ${folder}/"], [title*="/${folder}/"])[title*=".ipynb"]`;
      return `${tab} .lm-TabBar-tabLabel::before {
        content: "${word}"; margin-right: 4px; padding: 0 4px; border-radius: 3px;
        color: white; background: ${colour};
      }`;
    };
    const style = document.head.appendChild(document.createElement("style"));
    style.textContent =
      marked("exercises", "Exercise", "#0072b2") + marked("solutions", "Solution", "#595959");
  };

  /**
   * Notes that outlive a tab and a reload, and that the browser's other windows see too.
   * @param {string} topic
   */
  const notes = (topic) => ({
    /** @type {(key: string) => Use | null} */
    get: (key) => JSON.parse(localStorage.getItem(`${topic}:${key}`) ?? "null"),
    /** @type {(key: string, use: Use) => void} */
    set: (key, use) => localStorage.setItem(`${topic}:${key}`, JSON.stringify(use)),
    /** @type {(key: string) => void} */
    delete: (key) => localStorage.removeItem(`${topic}:${key}`),
  });
  const courseKernels = notes("lecture-kernel"); // by id; no other kernel is ever stopped
  const stoppedNotebooks = notes("lecture-stopped"); // by path

  /** @type {(id: string, news?: Partial<Use>) => void} */
  const noteUse = (id, news) =>
    courseKernels.set(id, { ran: false, lastShown: Date.now(), ...courseKernels.get(id), ...news });

  /** @type {(session?: SessionContext) => string | undefined} */
  const kernelOf = (session) => session?.session?.kernel?.id;

  /** The kernels that this window needs. It holds a lock on each, for other windows to see. */
  class Claims {
    /** @type {Map<string, (value?: unknown) => void>} */
    releases = new Map();

    /** @param {string[]} ids */
    set(ids) {
      for (const [id, release] of this.releases) {
        if (ids.includes(id)) continue;
        release();
        this.releases.delete(id);
      }
      for (const id of ids) {
        if (this.releases.has(id)) continue;
        const released = new Promise((release) => this.releases.set(id, release));
        // There are no locks over plain http, except on localhost.
        navigator.locks?.request(id, { mode: "shared" }, () => released);
      }
    }

    async ofAllWindows() {
      const locks = (await navigator.locks?.query())?.held ?? [];
      return [...this.releases.keys(), ...locks.map((lock) => lock.name)];
    }
  }

  /** Starts a course notebook's kernel when its tab is shown, and stops the least needed. */
  class KernelKeeper {
    /** @type {Map<Context, {shown: boolean}>} */
    tabs = new Map();
    claims = new Claims();
    restored = false; // while a workspace is being restored, each tab is in front for a moment
    stopping = Promise.resolve(); // one round of stops at a time

    /** @param {App} app */
    constructor(app) {
      this.app = app;
      app.docRegistry.addWidgetExtension("Notebook", {
        /** @type {(panel: Panel, context: Context) => void} */
        createNew: (_, context) => void context.ready.then(() => this.adopt(context)),
      });
      app.restored.then(() => {
        this.restored = true;
        app.shell.currentChanged?.connect(() => this.review());
        this.keepReviewing();
      });
    }

    /** The sessions of the notebooks and consoles that the learner can see. */
    onShow() {
      const panels = this.restored && !document.hidden ? [...this.app.shell.widgets("main")] : [];
      return panels.filter((panel) => panel.isVisible).map((panel) => panel.sessionContext);
    }

    /** @param {Context} context A notebook that has been read, and has no kernel yet. */
    adopt(context) {
      const { model, sessionContext: session } = context;
      // Every release has stamped its notebooks with this key.
      if (!model.getMetadata("lecture") || this.tabs.has(context)) return;
      const shown = this.onShow().includes(session);
      this.tabs.set(context, { shown });
      const wanted = { name: model.defaultKernelName, shouldStart: shown };
      session.kernelPreference = { ...session.kernelPreference, ...wanted };
      session.iopubMessage.connect((_, { header }) => {
        const id = kernelOf(session);
        if (id && header.msg_type === "execute_input") noteUse(id, { ran: true });
      });

      // JupyterLab skips a cell that is run while the kernel starts, and wipes its output. It does
      // wait for `startKernel` if `hasNoKernel`, so with these two all cells wait for one start.
      const startKernel = session.startKernel.bind(session);
      /** @type {Promise<boolean> | null} */
      let starting = null;
      Object.defineProperty(session, "hasNoKernel", { get: () => !kernelOf(session) });
      session.startKernel = () => {
        starting ??= this.start(session, startKernel).finally(() => {
          starting = null;
        });
        return starting;
      };
    }

    /** @type {(session: SessionContext, startKernel: () => Promise<boolean>) => Promise<boolean>} */
    async start(session, startKernel) {
      const before = stoppedNotebooks.get(session.path);
      stoppedNotebooks.delete(session.path);
      await this.sessions.refreshRunning(); // another window may have started some
      await this.makeRoom(KERNELS_KEPT - 1);
      if (session.isDisposed) return false;
      session.kernelPreference = { ...session.kernelPreference, shouldStart: true };
      const mustChoose = await startKernel();
      // A tab that was closed meanwhile has left its kernel running.
      const started = session.session ?? (await this.sessions.findByPath(session.path));
      if (started?.kernel) noteUse(started.kernel.id);
      if (before?.ran) {
        this.app.commands.execute("apputils:notify", {
          message:
            "This notebook's kernel was stopped to save memory. Your cells and answers are kept. " +
            "To go on, run it from the top.",
          type: "info",
          options: { autoClose: 15000 },
        });
      }
      return mustChoose;
    }

    async keepReviewing() {
      this.review();
      await this.makeRoom(KERNELS_KEPT);
      setTimeout(() => this.keepReviewing(), REVIEW_EVERY_MS);
    }

    review() {
      const onShow = this.onShow();
      const needed = [...onShow];
      for (const [context, tab] of this.tabs) {
        const session = context.sessionContext;
        if (session.isDisposed) {
          this.tabs.delete(context);
          continue;
        }
        const [id, shown] = [kernelOf(session), onShow.includes(session)];
        if (id && shown) noteUse(id, { lastShown: Date.now() });
        // A kernel that the learner shuts down stays so until they come back to its tab.
        const stopped = !id && stoppedNotebooks.get(session.path);
        if (shown && (!tab.shown || stopped)) this.wake(session);
        tab.shown = shown;
        // Between two cells of a Run All, the kernel calls itself idle.
        const cells = id ? [...context.model.cells] : [];
        if (cells.some((cell) => cell.executionState === "running")) needed.push(session);
      }
      this.claims.set(needed.flatMap((session) => kernelOf(session) ?? []));
    }

    /** @param {SessionContext} session */
    async wake(session) {
      // The first finds a kernel from before a reload, the second that another window stopped it.
      await Promise.all([session.ready, this.sessions.refreshRunning()]);
      if (!session.isDisposed && !kernelOf(session)) await session.startKernel();
    }

    get sessions() {
      return this.app.serviceManager.sessions;
    }

    /** The course's kernels, the least missed first, without those that another file shares. */
    live() {
      const sessions = [...this.sessions.running()];
      return sessions
        .flatMap(({ id, path, kernel }) => {
          const use = kernel && courseKernels.get(kernel.id);
          const users = sessions.filter((other) => other.kernel?.id === kernel?.id);
          return use && users.length === 1 ? { id, path, kernel: kernel.id, use } : [];
        })
        .sort((a, b) => Number(a.use.ran) - Number(b.use.ran) || a.use.lastShown - b.use.lastShown);
    }

    /** @param {number} kept */
    makeRoom(kept) {
      this.stopping = this.stopping.then(() => this.stopAllBut(kept)).catch(console.warn);
      return this.stopping;
    }

    /** @param {number} kept */
    async stopAllBut(kept) {
      if (this.live().length <= kept) return;
      const { kernels } = this.app.serviceManager;
      await Promise.all([kernels.refreshRunning(), this.sessions.refreshRunning()]);
      const busy = [...kernels.running()].filter((kernel) => kernel.execution_state === "busy");
      const needed = [...(await this.claims.ofAllWindows()), ...busy.map((kernel) => kernel.id)];
      const live = this.live();
      const spare = live.filter(({ kernel }) => !needed.includes(kernel));
      const stops = spare.slice(0, Math.max(live.length - kept, 0)).map(async (session) => {
        stoppedNotebooks.set(session.path, session.use);
        await this.sessions.shutdown(session.id);
        courseKernels.delete(session.kernel);
      });
      await Promise.all(stops);
    }
  }

  const plugin = {
    id: "lecture-tabs:plugin",
    autoStart: true,
    /** @param {App} app */
    activate(app) {
      markTabs();
      new KernelKeeper(app);
    },
  };
  const page = /** @type {{_JUPYTERLAB?: Record<string, object>}} */ (window);
  page._JUPYTERLAB ??= {};
  page._JUPYTERLAB["lecture-tabs"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
}
