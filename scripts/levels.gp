# Nanoseconds per move at each level of optimization. See style.gp.
load 'levels.dat'
load 'style.gp'

eval heading('Time per move, by level of optimization')
eval level_axis
eval y_title('ns per move (log scale)')
eval log_axis(y_min, y_max)

do for [format in formats] {
    eval begin('levels', format)
    plot @times
    unset output
}
