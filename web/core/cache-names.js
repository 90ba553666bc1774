// Cache names shared by the page and its service worker.

export const INDEX_PAGE = "index.html";

/** Other projects, and other copies of pyml, may share the origin. @param {URL} baseUrl */
export const getCacheName = (baseUrl) => `pyml:1:${baseUrl.pathname}`;
