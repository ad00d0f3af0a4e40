verdict-AC = accepted
verdict-WA = wrong answer
verdict-TLE = time limit exceeded
verdict-MLE = memory limit exceeded
verdict-OLE = output limit exceeded
verdict-RE = run-time error
verdict-CE = compile error
