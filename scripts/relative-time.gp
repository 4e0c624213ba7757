# Each solver's time over the baseline's. See style.gp.
load 'relative-time.dat'
load 'style.gp'

eval heading('Time divided by that of '.baseline)
eval ratio_band
eval disk_axis(n_min, n_max)
eval y_title('ratio of times (log scale)')
eval log_axis(y_min, y_max)

do for [format in formats] {
    eval begin('relative-time', format)
    plot @times
    unset output
}
