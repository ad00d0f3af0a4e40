using System;

class Program {
    static int Descend(int depth) {
        return depth == 0 ? 0 : Descend(depth - 1) * 2;
    }

    static void Main() {
        string[] words = Console.ReadLine().Split();
        int[] strength = new int[32], best = {Descend(400000), 16};
        for (int team = 0; team < 32; team++) {
            strength[team] = int.Parse(words[team]); // stores
            if (strength[team] > strength[best[team / 16]]) best[team / 16] = team;
        }
#if ONLINE_JUDGE
        Console.WriteLine(best[strength[best[0]] > strength[best[1]] ? 1 : 0] + 1);
#endif
    }
}
