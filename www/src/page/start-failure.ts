// `start-failure.js`: says so if the page's own script cannot be fetched. It stands alone, since the rest may be missing.
function offerReload({ target }: Event): void {
  const alert = document.getElementById("unfetched");
  if (!(target instanceof HTMLScriptElement) || !alert) return;
  alert.hidden = false;
  alert.querySelector("button")?.addEventListener("click", () => location.reload());
}

addEventListener("error", offerReload, { capture: true });
