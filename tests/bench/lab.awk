# Rewrites a table of markers, from generate.c, as a lab's software would have saved it.
# awk -v format=trc|mot|vicon|qualisys|motive|deeplabcut -v frames=N -f lab.awk

# The pattern once for each marker, with its number for each @.
function each(pattern,    m, part, all) {
    for (m = 1; m <= markers; m++) {
        part = pattern
        gsub(/@/, m, part)
        all = all part
    }
    return all
}

function heading() {
    if (format == "trc") {
        print "PathFileType\t4\t(X/Y/Z)\tsimulated.trc"
        print "DataRate\tCameraRate\tNumFrames\tNumMarkers\tUnits"
        print "100\t100\t" frames "\t" markers "\tmm"
        print "Frame#\tTime" each("\tm@\t\t") "\n\t" each("\tX@\tY@\tZ@") "\n"
    } else if (format == "mot") {
        print "simulated\nversion=1\nnRows=" frames "\nnColumns=" NF "\ninDegrees=yes\nendheader"
        print "time" each("\tm@_x\tm@_y\tm@_z")
    } else if (format == "vicon") {
        print "Trajectories\n100\n," each(",S:m@,,") "\nFrame,Sub Frame" each(",X,Y,Z")
        print "," each(",mm,mm,mm")
    } else if (format == "qualisys") {
        print "NO_OF_FRAMES\t" frames "\nNO_OF_MARKERS\t" markers "\nFREQUENCY\t100"
        print "DATA_INCLUDED\t3D\nMARKER_NAMES" each("\tm@")
    } else if (format == "motive") {
        print "Format Version,1.23,Export Frame Rate,100,Total Exported Frames," frames \
            ",Length Units,Millimeters\n"
        print ",Type" each(",Marker,Marker,Marker") "\n,Name" each(",m@,m@,m@")
        print "," each(",Position,Position,Position") "\nFrame,Time (Seconds)" each(",X,Y,Z")
    } else {
        print "scorer" each(",net,net,net") "\nbodyparts" each(",m@,m@,m@")
        print "coords" each(",x,y,likelihood")
    }
}

BEGIN { FS = "\t" }

NR == 1 {
    markers = (NF - 1) / 3
    heading()
    next
}

{
    values = substr($0, index($0, "\t") + 1)
    gsub(/NA/, format == "qualisys" ? "0" : format == "mot" ? "nan" : "", values)
    t = (NR - 2) / 100
    if (format == "trc") print NR - 1 "\t" t "\t" values
    else if (format == "mot") print t "\t" values
    else if (format == "vicon") print NR - 1 ",0," values "\r"
    else if (format == "qualisys") print values "\r"
    else if (format == "motive") print NR - 2 "," t "," values "\r"
    else print NR - 2 "," values
}
