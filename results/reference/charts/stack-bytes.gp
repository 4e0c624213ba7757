# The high-water mark of the real stack, against disks. See style.gp.
load 'stack-bytes.dat'
load 'style.gp'

eval heading('Stack used by the timed machine code')
eval disk_axis(n_min, n_max, 12)
set ylabel 'bytes of stack'
set yrange [0:y_max * 1.08 + 8]

do for [format in formats] {
    eval begin('stack-bytes', format)
    plot @counted, @solver_key
    unset output
}
