# Time against disks, on linear axes. See style.gp.
load 'time-linear.dat'
load 'style.gp'

eval heading('Time to solve the puzzle, on linear axes')
eval disk_axis(n_min, n_max)
eval y_title('time of one solve, '.unit)
set yrange [0:y_max]
if (any_projected) { set label 103 'dashed: projected' at graph 0.03, graph 0.95 left }

do for [format in formats] {
    eval begin('time-linear', format)
    plot @times
    unset output
}
