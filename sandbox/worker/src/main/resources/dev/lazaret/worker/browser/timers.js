// Runs in the page's own world, and lets the worker make its timers come due early. It only spares
// waiting, and takes no part in the judgement.
(signal) => {
  const { setTimeout: start, setInterval: repeat, clearTimeout: stop, eval: evaluate } = window;
  const clock = performance.now.bind(performance);
  const pending = new Map();
  let skipped = 0;

  const tracked = (native, repeats) => (handler, delay, ...values) => {
    const timer = { due: clock() + skipped + (+delay || 0) };
    timer.run = () => {
      if (repeats) timer.due = clock() + skipped + Math.max(100, +delay || 0);
      else window.clearTimeout(id);
      if (typeof handler === "function") handler.apply(window, values);
      else evaluate(String(handler));
    };
    const id = native(timer.run, delay);
    pending.set(id, timer);
    return id;
  };
  window.setTimeout = tracked(start, false);
  window.setInterval = tracked(repeat, true);
  window.clearTimeout = window.clearInterval = (id) => void (pending.delete(id), stop(id));

  addEventListener(signal, async ({ detail }) => {
    const end = clock() + skipped + detail;
    for (let count = 0; count < 200; count++) {
      let next;
      for (const timer of pending.values()) if (timer.due <= (next?.due ?? end)) next = timer;
      if (!next) break;
      skipped += Math.max(0, next.due - clock() - skipped);
      try {
        next.run();
      } catch (error) {
        reportError(error);
      }
      // What awaited this timer may set the next one.
      for (let turn = 0; turn < 5; turn++) await null;
    }
    for (let i = 0; i < window.length; i++) {
      try {
        window[i].dispatchEvent(new CustomEvent(signal, { detail }));
      } catch {
        // A frame of another origin keeps its own time.
      }
    }
  });
}
