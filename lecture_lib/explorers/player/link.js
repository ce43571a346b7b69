// Passes messages between an explorer in the kernel and its players, which may come and go.

/**
 * @typedef {object} Model
 * @property {(name: string) => string} get
 * @property {(message: unknown) => void} send
 * @property {(event: string, listener: (message: unknown) => void) => void} on
 */
export default {
  /** @param {{model: Model}} widget */
  initialize({ model }) {
    const channel = new BroadcastChannel(model.get("channel"));
    channel.onmessage = ({ data }) => {
      // The rest comes from the link in another window.
      if (["hello", "moved", "ask"].includes(data.type)) model.send(data);
    };
    model.on("msg:custom", (message) => channel.postMessage(message));
    channel.postMessage({ type: "linked" });
    return () => channel.close();
  },
};
