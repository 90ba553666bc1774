import { useLayoutEffect, useState } from "preact/hooks";

/** @type {Record<string, string>} */
const ERROR_REASONS = {
  NotAllowedError: "denied",
  SecurityError: "denied",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

/** @param {string} [deviceId] */
async function openCamera(deviceId) {
  const constraints = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "user" };
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { ...constraints, width: { ideal: 640 }, height: { ideal: 480 } },
  });
  // Device labels are available only after permission has been granted.
  const devices = await navigator.mediaDevices.enumerateDevices().catch(() => []);
  return { stream, cameras: devices.filter(({ kind }) => kind === "videoinput") };
}

/** @param {MediaStream} [stream] */
function releaseStream(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

/**
 * @param {{deviceId?: string} | undefined} request A new object tries again.
 * @returns {{stream?: MediaStream, cameras?: MediaDeviceInfo[], reason?: string}}
 */
export function useCameraStream(request) {
  const [state, setState] = useState({});
  useLayoutEffect(() => {
    setState({});
    if (!request) return;
    if (!navigator.mediaDevices) return setState({ reason: "insecure" });
    let isActive = true;
    /** @type {MediaStream | undefined} */
    let stream;
    openCamera(request.deviceId).then(
      (result) => {
        stream = result.stream;
        if (!isActive) return releaseStream(stream);
        stream.getVideoTracks()[0].onended = () => setState({ reason: "lost" });
        setState(result);
      },
      (error) => isActive && setState({ reason: ERROR_REASONS[error.name] ?? "busy" }),
    );
    return () => {
      isActive = false;
      releaseStream(stream);
    };
  }, [request]);
  return state;
}
