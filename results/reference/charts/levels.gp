# Nanoseconds a move at each level of optimisation. See style.gp.
load 'levels.dat'
load 'style.gp'

eval heading('Time for each move, by level of optimisation')
eval x_title('compiler option')
set xrange [-0.2:3.2]
set xtics ('-O0' 0, '-O1' 1, '-O2' 2, '-O3' 3)
eval y_title('ns a move (log scale)')
eval log_axis(y_min, y_max)

do for [format in formats] {
    eval begin('levels', format)
    plot @times
    unset output
}
