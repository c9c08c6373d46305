// Runs after SimCord's own script. Like Discord, the page follows the chat, and its clocks tick.
{
  const timeline = document.getElementById("channel-timeline");
  let follows = true;
  const follow = () => {
    if (follows) timeline.scrollTop = timeline.scrollHeight;
  };
  const isAtTheEnd = () => timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 24;
  // Only a person's own scrolling lets go. A picture that loads moves the end, too.
  let touchedAt = -Infinity;
  for (const input of ["wheel", "touchmove", "keydown", "pointermove", "pointerdown"]) {
    timeline.addEventListener(input, (event) => {
      const isOnTheBar = event.buttons && event.target === timeline;
      if (isOnTheBar || !input.startsWith("pointer")) touchedAt = performance.now();
    }, { passive: true });
  }
  timeline.addEventListener("scroll", () => {
    if (isAtTheEnd() || performance.now() - touchedAt < 1000) follows = isAtTheEnd();
    else follow();
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(timeline);
  sizes.observe(document.getElementById("channel-message-list"));

  let published, ahead = 0;
  setInterval(() => {
    const { presentationTime, locale } = window.simcordPreview?.profile ?? {};
    if (presentationTime !== published) ahead = Date.parse(published = presentationTime) - Date.now();
    for (const time of timeline.querySelectorAll("time.discord-timestamp")) {
      if (!time.parentElement.textContent.includes("⏳")) continue;
      const seconds = Math.round((Date.parse(time.dateTime) - Date.now() - ahead) / 1000);
      const [amount, unit] = seconds < 60 ? [Math.max(seconds, 0), "second"] : [Math.round(seconds / 60), "minute"];
      time.textContent = new Intl.RelativeTimeFormat(locale).format(amount, unit);
    }
  }, 250);
}
