# The depth at each step of one small solve. See style.gp.
load 'depth-trace.dat'
width = 900; height = 380
load 'style.gp'

eval heading('Call depth while solving '.tower)
set lmargin at screen 0.08; set bmargin at screen 0.17
set xlabel 'step: a call, a move or a return'
set ylabel 'frames on the call stack'
set xrange [0:steps + 1]
set yrange [0:deepest + 0.6]
set ytics 1

do for [format in formats] {
    eval begin('depth-trace', format)
    plot $steps using 1:2 with steps linestyle 100 title 'depth', \
         $steps using ($1 + 0.5):($3 > 0 ? $2 : NaN) with points pointtype 7 pointsize dot \
             linecolor rgb '#0072b2' title 'a move, and its disk', \
         $steps using ($1 + 0.5):($3 > 0 ? $2 : NaN):3 with labels offset 0,0.9 notitle
    unset output
}
