#!/bin/sh
# Has Inkscape apply the extension to the drawing $1 and save it as $2, after the actions in $3.
#
# Inkscape 1.2 offers extensions only with its windows open, so run this under xvfb-run. The action
# "noprefs" is Apply with the values that the dialog would open with.
timeout 120 inkscape --batch-process "$1" \
    --actions="$3brushplan.sort.noprefs;export-filename:$2;export-do" &
inkscape=$!

# Inkscape waits until the report has been closed. That is the only tall window with no title.
while kill -0 $inkscape 2> /dev/null; do
    sleep 0.5
    for window in $(xdotool search --onlyvisible --class inkscape); do
        height=$(xdotool getwindowgeometry --shell "$window" | sed -n 's/^HEIGHT=//p')
        if [ -z "$(xdotool getwindowname "$window")" ] && [ "${height:-0}" -gt 200 ]; then
            xdotool windowfocus "$window" key Escape
        fi
    done
done
wait $inkscape
