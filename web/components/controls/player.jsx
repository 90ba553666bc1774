// Steps through a training run. Playback requests one step after another.

import { computed } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { clamp } from "../../core/math.js";
import { IconButton } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { useTranslator } from "../common/translator.jsx";

const FRAMES_PER_SECOND = 60;

/** @param {{param: Param}} props */
export function Player({ param }) {
  const session = useSession();
  const { translate, formatNumber } = useTranslator();
  const [isPlaying, setPlaying] = useState(false);
  const { name } = param;
  const last = session.response.steps[name].last ?? param.high;
  const step = Math.min(session.getValue(name) ?? last, last);

  useEffect(() => {
    if (!isPlaying) return;
    // Above the frame rate, each frame advances several steps.
    const minStride = Math.max(Math.floor(param.per_second / FRAMES_PER_SECOND), 1);
    const maxStride = Math.ceil(param.per_second / FRAMES_PER_SECOND);
    const interval = 1000 / param.per_second;
    let dueTime = performance.now();
    function advanceStep() {
      const now = performance.now();
      if (!session.scheduler.isIdle || session.failure || now < dueTime) return;
      const { shown, last } = session.response.steps[name];
      const end = last ?? param.high;
      if (shown >= end) return setPlaying(false);
      const stride = now - dueTime > interval ? maxStride : minStride;
      dueTime = Math.max(dueTime + stride * interval, now);
      session.streamValue(name, Math.min(shown + stride, end));
    }
    let frame = requestAnimationFrame(function onFrame() {
      frame = requestAnimationFrame(onFrame);
      advanceStep();
    });
    // When behind schedule, request the next step on each response, not on the next frame.
    const response = computed(() => [session.response, session.scheduler.answeredValues]);
    const unsubscribe = response.subscribe(advanceStep);
    return () => {
      cancelAnimationFrame(frame);
      unsubscribe();
    };
  }, [isPlaying, session, name, param]);

  /** @param {number} target */
  function seekStep(target) {
    setPlaying(false);
    session.setValues({ [name]: clamp(target, 0, last) });
  }

  function togglePlayback() {
    if (!isPlaying && step >= last) session.setValues({ [name]: 0 });
    setPlaying(!isPlaying);
  }

  return (
    <div class="control player" data-value={name}>
      <div class="player-buttons">
        <IconButton icon="rewind" labelKey="player.rewind" onClick={() => seekStep(0)} />
        <IconButton icon="back" labelKey="player.back" onClick={() => seekStep(step - 1)} />
        <IconButton
          class="icon-button primary"
          icon={isPlaying ? "pause" : "play"}
          labelKey={isPlaying ? "player.pause" : "player.play"}
          onClick={togglePlayback}
        />
        <IconButton icon="forward" labelKey="player.forward" onClick={() => seekStep(step + 1)} />
      </div>
      <label class="slider">
        <span>{translate(`value.${name}`)}</span>
        <b>{formatNumber(step, "d")}</b>
        <input
          type="range"
          min={0}
          max={last}
          value={step}
          onInput={(event) => seekStep(event.currentTarget.valueAsNumber)}
        />
      </label>
    </div>
  );
}
