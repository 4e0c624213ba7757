# Stack plus heap against disks. See style.gp.
load 'memory.dat'
load 'style.gp'

eval frame(y_max > 1e4 ? 58. : 46.)
eval heading('Memory for one solve')
eval disk_axis(n_min, n_max)
eval y_axis('bytes of stack plus heap')

do for [format in formats] {
    eval begin('memory', format)
    plot @times
    unset output
}
