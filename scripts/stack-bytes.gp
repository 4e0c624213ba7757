# The most of the real stack in use, against disks. See style.gp.
load 'stack-bytes.dat'
load 'style.gp'

eval frame(y_max > 1e4 ? 62. : 46.)
eval heading('Stack used by the timed machine code')
eval disk_axis(n_min, n_max)
eval y_axis('bytes of stack')

do for [format in formats] {
    eval begin('stack-bytes', format)
    plot @times
    unset output
}
