// Files between the user's own disk and the kernel, as base64.

export function bytesOf(data: string): Uint8Array<ArrayBuffer> {
  // A loop, since Uint8Array.from takes seconds over a published page.
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

const DOWNLOAD_STARTS_WITHIN_MS = 60_000;

export function download(name: string, data: string): void {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([bytesOf(data)]));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_STARTS_WITHIN_MS);
}

export function dataOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
