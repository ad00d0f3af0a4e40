// Starts a jury program, so that an uncaught exception cannot look like a verdict.
// The first argument is the class that holds its main.
import java.lang.reflect.Method;
import java.util.Arrays;

class JuryStart {
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Thread.setDefaultUncaughtExceptionHandler((thread, error) -> {
            error.printStackTrace();
            Runtime.getRuntime().halt(199);
        });
        Method main = Class.forName(arguments[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        main.invoke(null, (Object) Arrays.copyOfRange(arguments, 1, arguments.length));
    }
}
