// The picture that is classified: live from a camera, a photo, or an example from Python.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { addListeners } from "../../core/events.js";
import { Button, IconButton } from "../common/button.jsx";
import { useSession } from "../common/session-context.js";
import { ClassSymbol } from "../common/symbols.jsx";
import { useTranslator } from "../common/translator.jsx";
import { SceneButton } from "../controls/buttons.jsx";
import { capturePicture, PhotoButton, PictureCanvas } from "./capture.jsx";
import { getOwnClasses, hasExamples, notifyExamplesRemoved } from "./gallery.jsx";
import { useCameraStream } from "./stream.js";

/** @param {{block: SceneNode}} props */
export function Camera({ block }) {
  const session = useSession();
  const { translate, renderText } = useTranslator();
  const [request, setRequest] = useState(/** @type {{deviceId?: string}=} */ (undefined));
  const { stream, cameras = [], reason } = useCameraStream(request);
  const video = useRef(/** @type {HTMLVideoElement | null} */ (null));
  const { size } = session.getParam(block.frame);
  const settings = stream?.getVideoTracks()[0].getSettings();
  const isMirrored = settings?.facingMode !== "environment";

  useLayoutEffect(() => {
    const element = video.current;
    if (!stream || !element) return;
    element.srcObject = stream;
    const captureFrame = () =>
      element.readyState >= element.HAVE_CURRENT_DATA && element.videoWidth
        ? capturePicture(element, [element.videoWidth, element.videoHeight], size, isMirrored)
        : undefined;
    session.captureFrame = captureFrame;
    const hadExamples = hasExamples(session, block.snapshots);
    session.setValues({ [block.snapshots]: getOwnClasses(session, block.snapshots) });
    if (hadExamples && !hasExamples(session, block.snapshots)) notifyExamplesRemoved(session);
    else session.showNotice(undefined);
    let callbackId = element.requestVideoFrameCallback(function onFrame() {
      callbackId = element.requestVideoFrameCallback(onFrame);
      // Drop frames while a request is in flight, so that responses never lag.
      const picture = !session.scheduler.isRequesting && !session.failure && captureFrame();
      if (picture) session.streamValue(block.frame, picture);
    });
    // iOS pauses the video while another app is in front, and does not resume it.
    const resumeVideo = () => document.hidden || element.play().catch(console.debug);
    const removeListeners = addListeners(document, { visibilitychange: resumeVideo });
    return () => {
      removeListeners();
      element.cancelVideoFrameCallback(callbackId);
      session.captureFrame = undefined;
    };
  }, [stream]);

  return (
    <div class="camera" style={{ "--grow": block.grow }}>
      <div class="viewfinder" style={{ "--brightness": block.brightness }}>
        {stream ? (
          <video ref={video} autoplay muted playsinline data-mirrored={isMirrored} />
        ) : (
          <PictureCanvas picture={session.getValue(block.frame)} />
        )}
        {block.verdict && (
          <output class="verdict" aria-live={stream ? "off" : "polite"}>
            {block.tone && <ClassSymbol tone={block.tone} />}
            {renderText(block.verdict)}
          </output>
        )}
        {reason && (
          <div class="note notice" role="alert">
            <p>
              {translate(`camera.${reason}`)} {translate("camera.instead")}
            </p>
            <IconButton icon="cross" labelKey="close" onClick={() => setRequest(undefined)} />
          </div>
        )}
      </div>
      <fieldset class="buttons" disabled={session.isLocked(block.frame)}>
        <Button
          class={stream ? undefined : "primary"}
          action="camera"
          icon="camera"
          textKey={stream ? "camera.stop" : "camera.start"}
          onClick={() => setRequest(stream ? undefined : {})}
        />
        {cameras.length > 1 && (
          <select
            aria-label={translate("camera.choose")}
            value={settings?.deviceId}
            onChange={(event) => setRequest({ deviceId: event.currentTarget.value })}
          >
            {cameras.map(({ deviceId, label }, index) => (
              <option key={deviceId} value={deviceId}>
                {label || translate("camera.numbered", { number: index + 1 })}
              </option>
            ))}
          </select>
        )}
        {!stream && (
          <PhotoButton
            size={size}
            label={translate("camera.photo")}
            onPictures={([picture]) => {
              setRequest(undefined);
              session.setValues({ [block.frame]: picture });
            }}
          />
        )}
        {!stream &&
          block.buttons.map((/** @type {SceneNode} */ button, /** @type {number} */ index) => (
            <SceneButton key={index} button={button} />
          ))}
      </fieldset>
    </div>
  );
}
