import { ProblemError } from "../lib/http.js";
import { callApiWithRetry } from "./api.js";

const MAX_UNSCALED_BYTES = 400_000;
const MAX_SIDE_PIXELS = 1600;

/**
 * Uploads `file` and returns its URL. A large raster image is scaled down first.
 * @param {File} file
 * @returns {Promise<string>}
 */
export async function uploadImage(file) {
  const body =
    file.size > MAX_UNSCALED_BYTES && /jpeg|png|webp|avif/.test(file.type)
      ? await downscaleImage(file)
      : file;
  return (await callApiWithRetry("POST /pictures", { body, timeoutSeconds: 60 })).url;
}

/** @param {File} file */
async function downscaleImage(file) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new ProblemError({
      status: 422,
      code: "invalid",
      title: `${file.name} is not a picture that this browser can read`,
    });
  });
  const scale = Math.min(1, MAX_SIDE_PIXELS / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(bitmap.width * scale),
    Math.ceil(bitmap.height * scale),
  );
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const scaled = await canvas.convertToBlob({
    type: file.type === "image/jpeg" ? file.type : "image/webp",
    quality: 0.85,
  });
  return scaled.size < file.size ? scaled : file;
}
