# Nanoseconds per move against disks. See style.gp.
load 'time-per-move.dat'
load 'style.gp'

eval heading('Time per move')
eval disk_axis(n_min, n_max)
eval y_title('ns per move (log scale)')
eval log_axis(y_min, y_max)

do for [format in formats] {
    eval begin('time-per-move', format)
    plot @times
    unset output
}
