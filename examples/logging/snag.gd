# Logs a Godot 4 game's agents for snag. Add this file as the autoload `Snag`, and start the game
# with `-- --arm=NAME --pair=NUMBER`. Logs go to user://snag/.
#
#     Snag.begin_match("my_level")
#     Snag.watch(self, $NavigationAgent3D)     in each bot's _ready; its origin must be at its feet
#     Snag.event(self, "death", "world")       for anything else that happens to it
#     Snag.end_match()
extends Node

const SAMPLES_PER_SECOND := 10

var _file: FileAccess
var _first_frame := 0
var _agents := {}  # bot -> its NavigationAgent3D


func begin_match(map: String) -> void:
	DirAccess.make_dir_recursive_absolute("user://snag")
	# The process id keeps apart games that start in the same second.
	var stamp := [int(Time.get_unix_time_from_system() * 1000), OS.get_process_id()]
	_file = FileAccess.open("user://snag/%d_%d.csv" % stamp, FileAccess.WRITE)
	if _file == null:
		push_error("Cannot create a log for snag: " + error_string(FileAccess.get_open_error()))
		return
	_first_frame = Engine.get_physics_frames()
	_file.store_line("# map=%s\n# up=y\n# units=m" % map)
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--arm=") or argument.begins_with("--pair="):
			_file.store_line("# " + argument.trim_prefix("--"))
	_file.store_line("t,bot,x,y,z,event,detail,goal_x,goal_y,goal_z")


func end_match() -> void:
	if _file != null:
		_file.store_csv_line([_now(), "", "", "", "", "match_end", "", "", "", ""])
		_file.close()
		_file = null


func watch(bot: Node3D, agent: NavigationAgent3D) -> void:
	_agents[bot] = agent
	# navigation_finished would also fire at the end of a path that falls short of its target.
	agent.target_reached.connect(event.bind(bot, "arrived"))
	bot.tree_exiting.connect(func() -> void: _agents.erase(bot))
	event(bot, "spawn")


func event(bot: Node3D, what: String, detail := "") -> void:
	if _file == null or not _agents.has(bot):
		return
	var row := PackedStringArray([_now(), str(bot.get_instance_id())])
	row.append_array(_cells(bot.global_position))
	row.append_array(PackedStringArray([what, detail]))
	var goal: Vector3 = _agents[bot].target_position
	# An agent that was never given a target has the origin as one.
	row.append_array(PackedStringArray(["", "", ""]) if goal == Vector3.ZERO else _cells(goal))
	_file.store_csv_line(row)
	if what != "":
		_file.flush()  # so that a crash loses no event


func _physics_process(_delta: float) -> void:
	var frames := maxi(1, int(Engine.physics_ticks_per_second / float(SAMPLES_PER_SECOND)))
	if Engine.get_physics_frames() % frames == 0:
		for bot in _agents:
			event(bot, "")


func _now() -> String:
	var frames := Engine.get_physics_frames() - _first_frame
	return "%.3f" % (frames / float(Engine.physics_ticks_per_second))


func _cells(point: Vector3) -> PackedStringArray:
	return PackedStringArray(["%.3f" % point.x, "%.3f" % point.y, "%.3f" % point.z])
