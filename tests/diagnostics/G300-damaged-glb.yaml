# A .glb file is cut short, or its header is not that of glTF 2.0. Copy or export it again.
# tested by: GltfFiles.AreRefusedWhenCutAndLeaveTheOutputAlone
