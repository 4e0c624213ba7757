# Each solver's time in run B over its time in run A. See style.gp.
load 'compare.dat'
load 'style.gp'

eval heading('Time in run B over time in run A')
eval ratio_band
eval disk_axis(n_min, n_max)
eval y_title('ratio of times (log scale)')
eval log_axis(y_min, y_max)

do for [format in formats] {
    eval begin('compare', format)
    plot @times
    unset output
}
