from course.classroom.cli import app

app(prog_name="course")
