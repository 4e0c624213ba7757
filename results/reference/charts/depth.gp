# The most calls open at once, against disks. See style.gp.
load 'depth.dat'
load 'style.gp'

eval heading('Recursion depth')
eval disk_axis(n_min, n_max)
eval y_axis('most calls open at once')
if (!is_log) { set ytics tic_step(y_max, 8) }

do for [format in formats] {
    eval begin('depth', format)
    plot @times
    unset output
}
