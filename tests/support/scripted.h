// Writes made-up native logs from short scripts, for tests whose answer is known by construction.
#pragma once

// `facts` are "key=value" words. `script` is steps between ';', and each bot has its own clock:
//   bot NAME            the steps that follow are this bot's; it starts at 1000 1000 0, at t = 0
//   go X Y Z            walk there at 200 u/s
//   put X Y Z           be there at the next sample
//   stand S, pace S     stay for S seconds; pacing steps 40 u to and fro
//   roam S              keep moving, far from everything else
//   skip S              log nothing for S seconds
//   set COLUMN VALUE    for the samples that follow; "-" is an empty cell
//   N x STEP, STEP      these steps, N times over
//   match T EVENT       an event of the whole match
//   EVENT [N] [DETAIL]  any other word: that event now, N times a second apart while standing
// Samples come every 0.5 s. Returns the path, in the scratch folder.
const char *scripted_log(const char *name, const char *facts, const char *script);
