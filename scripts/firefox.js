const { existsSync } = require('node:fs');
const path = require('node:path');
const { launch } = require('puppeteer-core');

const NAMES = ['firefox', 'firefox-esr', 'firefox.exe'];

/** These keep Firefox from calling any other host. Puppeteer's own preferences switch off some more. */
const QUIET = {
  'app.normandy.enabled': false,
  'app.update.auto': false,
  'app.update.disabledForTesting': true,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.region.update.enabled': false,
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'browser.search.update': false,
  'browser.topsites.contile.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.blocklist.enabled': false,
  'extensions.getAddons.cache.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  // What no preference switches off then finds no host. The tests' servers have a numeric address.
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
  'toolkit.telemetry.unified': false,
};

/** Starts the Firefox that FIREFOX names, or the one on PATH. Playwright can drive only a Firefox build of its own. */
exports.launchFirefox = function () {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  const executablePath =
    process.env.FIREFOX ?? NAMES.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!executablePath) throw new Error('There is no Firefox on PATH. Install it, or set FIREFOX to its path.');
  return launch({ browser: 'firefox', executablePath, extraPrefsFirefox: QUIET, timeout: 90_000 });
};
