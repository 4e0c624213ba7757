# Time against disks on linear axes: everything on the left, the faster solvers on the right.
# See style.gp.
load 'time-linear.dat'
load 'style.gp'

set format y '%g'
set tmargin at screen 0.85

do for [format in formats] {
    eval begin('time-linear', format)
    set multiplot

    eval heading('Time to solve the puzzle, on linear axes')
    eval left_panel
    set lmargin at screen 0.1
    set title 'all solvers' offset 0,-0.6
    eval disk_axis(n_min, n_max, 6)
    unit = whole_unit
    set ylabel 'time of one solve, '.whole_unit_name
    set yrange [0:1.12 * whole_top / unit]
    plot @times

    eval right_panel
    set title 'the faster solvers'
    eval disk_axis(zoom_n - 7 > n_min ? zoom_n - 7 : n_min, zoom_n, 8)
    unit = zoom_unit
    set ylabel 'time of one solve, '.zoom_unit_name
    set yrange [0:1.12 * zoom_top / unit]
    plot @times

    unset multiplot
    unset output
}
