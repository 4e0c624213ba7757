package hanoibench;

import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** The sink of a silent variant, and the base class of a call to time. */
public abstract class Driver {
  private static final boolean AUDITS = System.getenv("HANOI_AUDIT") != null;

  /** It is public, so the compiler must compute whatever is added to it. */
  public static long checksum;

  /** Each returns null, so that calls can be chained into one expression statement. */
  public static Driver consume(long value) { checksum += value; return null; }
  public static Driver consume(double value) { return consume(Double.doubleToRawLongBits(value)); }
  public static Driver consume(Object value) {
    if (!(value instanceof CharSequence)) return consume(value == Driver.class ? 1 : 0);
    if (AUDITS) System.out.println(value);
    return consume(((CharSequence) value).length());
  }

  /** Returns the call's value, or null. */
  protected abstract Object hanoiCall(int n) throws Throwable;

  public final void hanoiTime(String[] arguments) throws Throwable {
    int n = Integer.parseInt(arguments[0]);
    if (System.getenv("HANOI_TRACE") != null || System.getenv("HANOI_RETURNS") != null) {
      writeReturnedMoves(hanoiCall(n)); // untimed: the clocks are slow to load
      return;
    }
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long threadCount = threads.getTotalStartedThreadCount();
    long cpuStart = getCpuNanoseconds(threads);
    long wallStart = System.nanoTime();
    consume(hanoiCall(n));
    System.out.flush();
    long wall;
    do { // a call that is shorter than the clock's tick counts as one tick
      wall = System.nanoTime() - wallStart;
    } while (wall == 0);
    long cpu = getCpuNanoseconds(threads) - cpuStart;
    try (PrintWriter times = new PrintWriter(System.getenv("HANOI_TIMES"))) {
      times.print(wall);
      times.print(' ');
      // One thread's CPU time would leave out the work of other threads and processes.
      times.println(threads.getTotalStartedThreadCount() == threadCount ? cpu : 0);
    }
  }

  /** This thread's time, plus the collector's pauses, during which other threads work for it. */
  private static long getCpuNanoseconds(ThreadMXBean threads) {
    long pauseMilliseconds = 0;
    for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
      pauseMilliseconds += collector.getCollectionTime();
    }
    return threads.getCurrentThreadCpuTime() + 1_000_000 * pauseMilliseconds;
  }

  private static void writeReturnedMoves(Object value) throws IOException, ReflectiveOperationException {
    if (value instanceof CharSequence) value = new Object[] {value};
    if (value instanceof Object[]) value = java.util.Arrays.asList((Object[]) value);
    if (!(value instanceof Iterable) || System.getenv("HANOI_RETURNS") == null) return;
    try (PrintWriter values = new PrintWriter("hanoi-returned", "UTF-8");
        PrintWriter texts = new PrintWriter("hanoi-returned-text", "UTF-8")) {
      for (Object move : (Iterable<?>) value) (move instanceof CharSequence ? texts : values).println(formatMove(move));
    }
  }

  private static String formatMove(Object move) throws ReflectiveOperationException {
    if (move == null) return "";
    StringBuilder text = new StringBuilder();
    if (move.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(move); i++) text.append(Array.get(move, i)).append(' ');
    } else if (move.getClass().getMethod("toString").getDeclaringClass() != Object.class) {
      text.append(move);
    } else {
      for (Field field : move.getClass().getDeclaredFields()) {
        if (field.isSynthetic() || Modifier.isStatic(field.getModifiers())) continue;
        field.setAccessible(true);
        text.append(field.getName()).append('=').append(field.get(move)).append(' ');
      }
    }
    return text.toString();
  }
}
