package hanoibench;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.util.Map;

/**
 * Runs a program under the JDK's debugger interface, and lists each entry to a method of its own
 * and each exit in the file $HANOI_TRACE. Usage: CallTrace CLASS N
 */
public class CallTrace {
  public static void main(String[] arguments) throws Exception {
    LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
    Map<String, Connector.Argument> settings = connector.defaultArguments();
    settings.get("main").setValue(String.join(" ", arguments));
    VirtualMachine machine = connector.launch(settings);
    Process process = machine.process();
    pump(System.in, process.getOutputStream());
    pump(process.getInputStream(), System.out);
    pump(process.getErrorStream(), System.err);

    MethodEntryRequest entries = machine.eventRequestManager().createMethodEntryRequest();
    MethodExitRequest exits = machine.eventRequestManager().createMethodExitRequest();
    for (String library : new String[] {"java.*", "javax.*", "jdk.*", "sun.*", "com.sun.*", "hanoibench.*"}) {
      entries.addClassExclusionFilter(library);
      exits.addClassExclusionFilter(library);
    }
    for (EventRequest request : new EventRequest[] {entries, exits}) {
      request.setSuspendPolicy(EventRequest.SUSPEND_NONE);
      request.enable();
    }

    try (PrintWriter trace = new PrintWriter(System.getenv("HANOI_TRACE"))) {
      while (true) {
        EventSet events = machine.eventQueue().remove();
        for (Event event : events) {
          if (event instanceof LocatableEvent) note(trace, (LocatableEvent) event);
        }
        // The program is held at its end, until we have no more to ask about its methods.
        if (events.stream().anyMatch(event -> event instanceof VMStartEvent)) {
          machine.eventRequestManager().createVMDeathRequest().enable();
        }
        if (events.suspendPolicy() != EventRequest.SUSPEND_NONE) events.resume();
      }
    } catch (VMDisconnectedException ended) {
      System.exit(process.waitFor());
    }
  }

  private static void note(PrintWriter trace, LocatableEvent event) {
    String method = event.location().method().toString().replace(" ", "");
    char sign = event instanceof MethodEntryEvent ? '+' : '-';
    trace.println(sign + " " + event.thread().uniqueID() + " " + method);
  }

  private static void pump(InputStream from, OutputStream to) {
    Thread thread = new Thread(() -> {
      try (OutputStream closed = to) {
        byte[] bytes = new byte[8192];
        for (int count; (count = from.read(bytes)) > 0; ) to.write(bytes, 0, count);
      } catch (IOException gone) {
        // The program has ended.
      }
    });
    thread.setDaemon(true);
    thread.start();
  }
}
