// Runs in the page's own world, and takes no part in the judgement. The browser's virtual clock
// drives timers but not frames, so this makes timers of the page's animation frames.
{
  /** Later frames come slowly, since a page that draws for ever would use up its time. */
  const FAST_FRAMES = 400;
  const { setTimeout: start, clearTimeout: stop } = window;
  const clock = performance.now.bind(performance);
  let frames = 0;
  let due = 0;

  const replace = (owner, name, apply) => (owner[name] = new Proxy(owner[name], { apply }));

  replace(window, "requestAnimationFrame", (native, self, [callback]) => {
    const now = clock();
    if (due <= now + 2) due = now + (frames++ < FAST_FRAMES ? 16 : 200);
    return start(() => callback(clock()), due - now);
  });
  replace(window, "cancelAnimationFrame", (native, self, [id]) => stop(id));

  // That clock stands still while a script runs. One that waits for it in a loop sees it creep.
  let reads = 0;
  const creep = (native, self) => native.call(self) + Math.floor(reads++ / 1000);
  replace(Date, "now", creep);
  replace(Performance.prototype, "now", creep);
  const construct = (native, values, target) =>
    Reflect.construct(native, values.length ? values : [native.now()], target);
  window.Date = Date.prototype.constructor = new Proxy(Date, { construct });
}
