// Rarely used functions: a separate bundle (`site.qr`), loaded on demand.
import { encode } from "uqr";
import { exportPicture } from "../components/export/picture-file.js";

Object.assign(window, { encodeQr: encode, exportPicture });
