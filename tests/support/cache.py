"""Inspect the service worker's cache."""

import pytest

GET_CACHED_URLS = """async () => {
  const cache = await caches.open((await caches.keys())[0]);
  return (await cache.keys()).map(({url}) => url);
}"""


def wait_until_cached(page, predicate):
    for _ in range(300):
        if predicate(page.evaluate(GET_CACHED_URLS)):
            return page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        page.wait_for_timeout(100)
    pytest.fail(f"timed out; the cached URLs are {page.evaluate(GET_CACHED_URLS)}")


def match_urls(*substrings):
    """Return a predicate that is true if each of `substrings` occurs in some URL."""
    return lambda urls: all(any(substring in url for url in urls) for substring in substrings)
