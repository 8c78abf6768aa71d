export const range = (length, start = 0) => Array.from({ length }, (_, index) => start + index);

export const chunks = (bytes, size) =>
  range(bytes.length / size).map((index) => bytes.subarray(index * size, (index + 1) * size));

export const hex = (bytes) => bytes.toString("hex");
