# Stack plus heap against disks. See style.gp.
load 'memory.dat'
load 'style.gp'

eval frame(y_max > 1e4 ? 62. : 46.)
eval heading('Memory for one solve')
eval disk_axis(n_min, n_max)
eval y_title('bytes of stack plus heap')
set yrange [0:y_max]

do for [format in formats] {
    eval begin('memory', format)
    plot @times
    unset output
}
