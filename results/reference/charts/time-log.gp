# Time against disks, on a logarithmic axis. See style.gp.
load 'time-log.dat'
load 'style.gp'

eval heading('Time to solve the puzzle')
eval disk_axis(n_min, n_max, 12)
set ylabel 'time of one solve (log scale)'
set logscale y
set yrange [10.**floor(log10(y_min)):10.**ceil(log10(y_max))]

day = 86400.; year = 365.25 * day
set ytics ('1 ns' 1e-9, '1 µs' 1e-6, '1 ms' 1e-3, '1 s' 1, '1 min' 60, '1 h' 3600, '1 day' day, \
           '1 year' year, '100 years' 100 * year, '10^4 years' 1e4 * year, '10^6 years' 1e6 * year)
if (y_max / y_min < 1e14) {
    set ytics add ('10 ns' 1e-8, '100 ns' 1e-7, '10 µs' 1e-5, '100 µs' 1e-4, '10 ms' 1e-2, \
                   '100 ms' 1e-1, '10 s' 10, '10 min' 600, '10 days' 10 * day, '10 years' 10 * year, \
                   '1000 years' 1e3 * year, '10^5 years' 1e5 * year)
}
if (y_max > day) { set lmargin at screen left + 0.025 }

do for [format in formats] {
    eval begin('time-log', format)
    plot @times
    unset output
}
