// Logs a Unity game's NavMeshAgents for snag. Add this component to each agent, and start the game
// with `-snag_arm NAME -snag_pair NUMBER`. Logs go to snag/ under Application.persistentDataPath.
// Call SnagAgent.EndMatch() when the match is over, and Log("death", "world") and the like.
using System;
using System.IO;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;

[RequireComponent(typeof(NavMeshAgent))]
public class SnagAgent : MonoBehaviour
{
    const float ArrivalSlack = 0.1f; // m beyond the agent's stopping distance

    static StreamWriter file;
    static int agentCount; // Unity's own object ids differ from version to version

    NavMeshAgent agent;
    int number;
    bool travelling, pathFellShort;

    // The next agent to be enabled begins a new match.
    public static void EndMatch()
    {
        file?.WriteLine(FormattableString.Invariant($"{Time.timeAsDouble:F3},,,,,match_end,,,,"));
        Close();
    }

    // With no event, a sample.
    public void Log(string what = "", string detail = "")
    {
        if (file == null)
            return;
        Vector3 feet = transform.position - Vector3.up * agent.baseOffset * transform.lossyScale.y;
        string goal = travelling ? Cells(agent.destination) : ",,";
        file.WriteLine(FormattableString.Invariant(
            $"{Time.timeAsDouble:F3},{number},{Cells(feet)},{Quoted(what)},{Quoted(detail)},{goal}"));
        if (what != "")
            file.Flush(); // so that a crash loses no event
    }

    void OnEnable()
    {
        agent = GetComponent<NavMeshAgent>();
        if (number == 0)
            number = ++agentCount;
        if (file == null)
            BeginMatch();
        travelling = pathFellShort = false;
        Log("spawn");
    }

    void FixedUpdate()
    {
        if (agent.isOnNavMesh && !agent.pathPending)
            FollowPath();
        Log();
    }

    void FollowPath()
    {
        bool fallsShort = agent.pathStatus != NavMeshPathStatus.PathComplete;
        bool isThere = agent.remainingDistance <= agent.stoppingDistance + ArrivalSlack;
        if (fallsShort && !pathFellShort)
            Log("no_path");
        pathFellShort = fallsShort;
        if (!travelling && agent.hasPath && !isThere) {
            travelling = true;
            Log("set_off");
        } else if (travelling && isThere) {
            Log(fallsShort ? "fail_stuck" : "arrived");
            travelling = false;
        }
    }

    static void BeginMatch()
    {
        string folder = Path.Combine(Application.persistentDataPath, "snag");
        Directory.CreateDirectory(folder);
        file = new StreamWriter(Path.Combine(folder, $"{Guid.NewGuid():N}.csv"));
        file.WriteLine($"# map={SceneManager.GetActiveScene().name}\n# up=y\n# units=m");
        string[] arguments = Environment.GetCommandLineArgs();
        foreach (string fact in new[] { "arm", "pair" }) {
            int at = Array.IndexOf(arguments, "-snag_" + fact);
            if (at >= 0 && at + 1 < arguments.Length)
                file.WriteLine($"# {fact}={arguments[at + 1]}");
        }
        file.WriteLine("t,bot,x,y,z,event,detail,goal_x,goal_y,goal_z");
        Application.quitting += Close;
    }

    static void Close()
    {
        Application.quitting -= Close;
        file?.Close();
        file = null;
    }

    static string Cells(Vector3 point) =>
        FormattableString.Invariant($"{point.x:F3},{point.y:F3},{point.z:F3}");

    static string Quoted(string text) =>
        text == "" ? "" : "\"" + text.Replace("\"", "\"\"").Replace('\n', ' ') + "\"";
}
