import { useRef } from "preact/hooks";
import { Button } from "./button.jsx";

/** @param {import("./button.jsx").ButtonProps & {accept?: string, multiple?: boolean, onFiles: (files: File[]) => void}} props */
export function FileButton({ accept, multiple, onFiles, ...props }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  return (
    <>
      <Button icon="upload" {...props} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          currentTarget.value = ""; // So that the same file can be chosen again.
        }}
      />
    </>
  );
}
