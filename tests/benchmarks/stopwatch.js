// Records the times of each request to Python, of its response and of the input that caused it.
window.responses = [];
let inputTime;
for (const type of ["pointermove", "keydown", "click"]) {
  addEventListener(type, () => (inputTime = performance.now()), true);
}
const originalRequestFrame = HTMLVideoElement.prototype.requestVideoFrameCallback;
HTMLVideoElement.prototype.requestVideoFrameCallback = function (callback) {
  return originalRequestFrame.call(this, () => {
    inputTime = performance.now();
    callback();
  });
};

let lastValues;
const originalPost = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (request, transfer) {
  if (request?.operation === "ask") {
    const values = JSON.stringify(JSON.parse(request.options.message).values);
    const entry = {
      inputTime: values === lastValues ? undefined : inputTime,
      requestTime: performance.now(),
    };
    if (values !== lastValues) inputTime = undefined;
    lastValues = values;
    // The page's own listener comes first, so by now the response is in the DOM.
    const onResponse = ({ data, timeStamp }) => {
      document.body.getBoundingClientRect();
      const layoutTime = performance.now();
      const progress = Number(data.result?.message?.match(/"progress":([\d.e-]+)/)?.[1]);
      window.responses.push({ ...entry, responseTime: timeStamp, layoutTime, progress });
    };
    this.addEventListener("message", onResponse, { once: true });
  }
  originalPost.call(this, request, transfer);
};
