# Sourced by ./dev try. Runs the tests of the core and its files under Node, and works the page in three
# browsers. If BOCHNER_DATA names a folder with a9a.gz in it, the page is also timed.
install chromium chromium-driver firefox-esr webkit2gtk-driver python3-selenium python3-openpyxl xvfb xauth
"$root/dev" package web
build_for_web
build release build bochner bochner_bench
web_tools "$cache/drivers" geckodriver # Debian 12 has no driver for Firefox.
run_tests build-web

checks=$root/tests/platforms/web
with_screen() {
  PATH=$PATH:$cache/drivers/bin xvfb-run --auto-servernum --server-args='-screen 0 1600x1100x24' /usr/bin/python3 "$@"
}
for browser in chromium firefox webkit; do
  with_screen "$checks/page_test.py" "$root/build-web/site" "$root/build/bochner" $browser
done
[[ -z ${BOCHNER_DATA:-} ]] || with_screen "$checks/timings.py" "$root/build" "$root/build-web/site" "$BOCHNER_DATA"
