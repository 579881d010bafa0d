// Chromium's features that the client switches off.

/** A second `--disable-features` takes the place of the first, so ours has to repeat Playwright's. */
const OFF_IN_PLAYWRIGHT = `AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades HttpsFirstBalancedModeAutoEnable LensOverlay
  MediaRouter PaintHolding SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin
  OptimizationHints NetworkTimeServiceQuerying AimEnabled PreconnectToSearch msForceBrowserSignIn msEdgeUpdateLaunchServicesPreferredVersion`.split(/\s+/);
/** The address bar's pop-ups, which each window would load for 0.8 s of CPU, even with no screen. */
const POP_UPS = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup'];

export const DISABLED_FEATURES = `--disable-features=${[...OFF_IN_PLAYWRIGHT, ...POP_UPS]}`;
