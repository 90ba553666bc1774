"""Input limits that a lab declares, and that must therefore be known without importing pandas."""

MEGABYTE = 2**20
MAX_FILE_BYTES = 20 * MEGABYTE
