# Time against disks, on a logarithmic axis. See style.gp.
load 'time-log.dat'
load 'style.gp'

day = 86400.; year = 365.25 * day
eval frame(y_max > year ? 70. : 54.)
eval heading('Time to solve the puzzle')
eval disk_axis(n_min, n_max)
eval y_title('time of one solve (log scale)')
set logscale y
set yrange [y_min:y_max]
set ytics ('1 ns' 1e-9, '1 µs' 1e-6, '1 ms' 1e-3, '1 s' 1, '1 min' 60, '1 h' 3600, \
           '1 year' year, '1000 years' 1e3 * year, '10^6 years' 1e6 * year)
if (y_max / y_min < 1e8) {
    set ytics add ('10 ns' 1e-8, '100 ns' 1e-7, '10 µs' 1e-5, '100 µs' 1e-4, '10 ms' 1e-2, \
                   '100 ms' 1e-1, '10 s' 10, '10 min' 600, '1 day' day)
}
if (y_max / y_min < 12) { set ytics nologscale autofreq; set format y '%.1s %cs' }
if (any_projected) { set label 103 'hollow: projected' at graph 0.03, graph 0.95 left }

do for [format in formats] {
    eval begin('time-log', format)
    plot @times
    unset output
}
