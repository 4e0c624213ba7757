# The depth at each step of one small solve. See style.gp.
load 'depth-trace.dat'
height = 170.
load 'style.gp'

eval margins(32., 8., 22., 32.)
eval heading('Call depth while solving '.tower)
eval x_title('step: a call, a move or a return')
eval y_title('frames on the call stack')
set xrange [0:steps + 1]
set yrange [0:max_depth + 0.7]
set ytics 1

do for [format in formats] {
    eval begin('depth-trace', format)
    plot $steps using 1:2 with steps linestyle 100, \
         $steps using ($1 + 0.5):($3 > 0 ? $2 : NaN) with points pointtype 7 pointsize dot linecolor rgb '#0072b2', \
         $steps using ($1 + 0.5):($3 > 0 ? $2 : NaN):3 with labels offset 0,0.7
    unset output
}
