// Starts a jury program, so that an uncaught exception cannot look like a verdict.
using System;
using System.Reflection;

class JuryStart {
    static int Main(string[] arguments) {
        AppDomain.CurrentDomain.UnhandledException += (sender, error) => {
            Console.Error.WriteLine(error.ExceptionObject);
            Environment.Exit(199);
        };
        foreach (Type type in Assembly.GetExecutingAssembly().GetTypes()) {
            MethodInfo main = type.GetMethod("Main", BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
            if (main != null && type != typeof(JuryStart)) {
                object[] given = main.GetParameters().Length == 0 ? null : new object[] { arguments };
                return main.Invoke(null, given) as int? ?? Environment.ExitCode;
            }
        }
        throw new MissingMethodException("Main");
    }
}
