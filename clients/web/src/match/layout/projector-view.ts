import { useEffect } from "preact/hooks";
import { address, navigate } from "../../app/router";
import { useHotkey } from "../../design/hotkeys";
import { useStore } from "../../design/store";

/** The view for a club's projector. It is part of the address, so that a reload keeps it. */
export function useProjectorView(allowed: boolean) {
  const on = useStore(address).searchParams.has("projector") && allowed;
  const enter = () => {
    navigate(`${address.value.pathname}?projector`, { replace: true });
    // Where full screen is not to be had, the view still fills the window.
    document.documentElement.requestFullscreen?.().catch(() => {});
  };
  const leave = () => navigate(address.value.pathname, { replace: true });
  useHotkey("Escape", "Leave the projector view", on ? leave : undefined);
  useEffect(() => {
    if (!on) return;
    const follow = () => document.fullscreenElement ?? leave();
    document.addEventListener("fullscreenchange", follow);
    return () => {
      document.removeEventListener("fullscreenchange", follow);
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, [on]);
  return { on, enter: allowed ? enter : undefined, leave };
}
