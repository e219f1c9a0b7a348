// Exports the open scene's baked NavMesh as OBJ, for snag's --nav.
// Put this file in Assets/Editor, and choose Tools > Export NavMesh for snag.
using System.IO;
using UnityEditor;
using UnityEngine;
using UnityEngine.AI;
using UnityEngine.SceneManagement;
using static System.FormattableString;

public static class SnagExport
{
    [MenuItem("Tools/Export NavMesh for snag")]
    static void Export()
    {
        // This merges all active surfaces, so leave only one agent type's enabled.
        NavMeshTriangulation mesh = NavMesh.CalculateTriangulation();
        if (mesh.indices.Length == 0) {
            EditorUtility.DisplayDialog("Nothing to export", "Bake the NavMesh first.", "OK");
            return;
        }
        string path = EditorUtility.SaveFilePanel("Export NavMesh", "", SceneManager.GetActiveScene().name, "obj");
        if (string.IsNullOrEmpty(path))
            return;
        using (var file = new StreamWriter(path)) {
            // Most exporters negate x. This one does not, so that the game's logs fit the mesh.
            file.WriteLine("# up=y\n# units=m\ng navmesh");
            foreach (Vector3 v in mesh.vertices)
                file.WriteLine(Invariant($"v {v.x:R} {v.y:R} {v.z:R}"));
            int[] corners = mesh.indices;
            for (int i = 0; i < corners.Length; i += 3)
                file.WriteLine(Invariant($"f {corners[i] + 1} {corners[i + 1] + 1} {corners[i + 2] + 1}"));
        }
    }
}
