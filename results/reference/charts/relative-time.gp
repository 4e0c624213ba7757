# Each solver's time over the baseline's: everything on the left, the close race on the right.
# See style.gp.
load 'relative-time.dat'
load 'style.gp'

eval even_band
eval disk_axis(n_min, n_max, 6)
set tmargin at screen 0.85
crowding = n_max - n_min > 15 ? 0.75 : 1

do for [format in formats] {
    eval begin('relative-time', format)
    set multiplot

    eval heading('Time relative to '.baseline)
    eval left_panel
    set title 'all solvers' offset 0,-0.6
    set ylabel 'ratio of times (log scale)'
    eval log_axis((y_min < 0.5 ? y_min : 0.5) / 1.3, (y_max > 2 ? y_max : 2) * 1.3)
    plot @times

    eval right_panel
    set title 'within a factor of four'
    unset ylabel
    set lmargin at screen 0.45
    eval log_axis(0.25, 4)
    plot @times

    unset multiplot
    unset output
}
