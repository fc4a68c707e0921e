-- What version 0.1.0 wrote for the scenario in FormatOneLedger. One statement a paragraph.
DELETE FROM broker

INSERT INTO "broker" VALUES(1798918166735,'{"books":{"nextSerial":10,"dealt":0,"unfinished":3,"policies":{"policy":{"name":"local","parameters":{}},"powerPolicy":null},"epoch":0,"drained":[],"spent":0.001},"marks":{"lastClosed":1798918169738605,"time":90993990,"unfinished":{"calls":0,"bulk":0}},"lastEvent":23}')

INSERT INTO "documents" VALUES('charter','{"scenario":"released","digest":"63e8a2864b51539cbad1e126d058dd2d938c022dad3cf65fa808fb049767ad6a","clock":{"epoch":1798918166744580,"origin":0,"speed":10.0},"scenarioPolicies":{"policy":{"name":"local","parameters":{}},"powerPolicy":null}}')

INSERT INTO "documents" VALUES('meters','{"accounts":[{"banked":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":0,"counters":{}},"latest":{"incarnation":1798918166735,"at":106203620,"usage":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":16,"counters":{}},"watts":0.0,"load":null}},{"banked":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":0,"counters":{}},"latest":{"incarnation":1798918167054,"at":106106890,"usage":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":6,"counters":{}},"watts":0.0,"load":null}},{"banked":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":0,"counters":{}},"latest":{"incarnation":1798918167053,"at":106087990,"usage":{"lifetime":{"joules":19161.99454,"coreSeconds":52.0,"carbonGrams":2.1291105044444443,"electricityCost":0.0011177830148333334},"measured":{"joules":19161.99454,"coreSeconds":52.0,"carbonGrams":2.1291105044444443,"electricityCost":0.0011177830148333334},"messages":8,"counters":{}},"watts":182.0,"load":{"site":0,"at":106087990,"used":0,"demand":0,"callDemand":0,"calls":0,"work":0.0,"runningJobs":0,"queuedJobs":0,"awakeServers":2,"wakingServers":0,"busyServers":0,"accepting":true}}},{"banked":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":0,"counters":{}},"latest":{"incarnation":1798918167056,"at":106145330,"usage":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":6,"counters":{}},"watts":0.0,"load":null}},{"banked":{"lifetime":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"measured":{"joules":0.0,"coreSeconds":0.0,"carbonGrams":0.0,"electricityCost":0.0},"messages":0,"counters":{}},"latest":{"incarnation":1798918167055,"at":106078000,"usage":{"lifetime":{"joules":28875.70163,"coreSeconds":95.16544,"carbonGrams":0.4010514115277778,"electricityCost":6.416822584444446E-4},"measured":{"joules":28875.70163,"coreSeconds":95.16544,"carbonGrams":0.4010514115277778,"electricityCost":6.416822584444446E-4},"messages":7,"counters":{}},"watts":321.0,"load":{"site":1,"at":106078000,"used":6000000,"demand":7000000,"callDemand":0,"calls":0,"work":53912.93456,"runningJobs":1,"queuedJobs":1,"awakeServers":3,"wakingServers":0,"busyServers":3,"accepting":true}}}]}')

INSERT INTO "documents" VALUES('tally','{"tally":{"ended":{"ACCEPTED":0,"BLOCKED":0,"CANCELLED":0,"COMPLETED":6,"DROPPED":0,"FAILED":0,"QUEUED":0,"REJECTED":0,"RUNNING":0},"sums":{"BATCH":4.0,"BATCH_COMPLETED":4.0,"BATCH_QUEUED":0.0,"CALLS":2.0,"CALLS_QUEUED":1.0,"CALLS_STARTED":2.0,"COST":0.16010000000000002,"DEADLINES":0.0,"DEADLINES_MISSED":0.0,"EXTERNAL_COST":0.001,"EXTERNAL_JOBS":1.0,"EXTERNAL_JOULES":2.0,"MIGRATIONS":0.0,"MOS":8.818571648,"RATING":186.4,"SLOWDOWN":6.037406666666667,"WORK":55.2},"lastArrival":26783080,"lastEnd":29875480,"setups":{"sum":1026230.0,"max":787240,"counts":{"239615":1,"790527":1}},"batchWaits":{"sum":4532800.0,"max":2532710,"counts":{"128511":1,"561151":1,"1318911":1,"2539519":1}},"flows":{"sum":3.455903E7,"max":15561100,"counts":{"2244607":1,"2801663":1,"4325375":1,"4554751":1,"5144575":1,"15597567":1}},"completedBySite":[3,2],"origins":[{"completed":4,"cost":0.157,"firstArrival":11540310,"lastEnd":29875480,"flow":2.746093E7},{"completed":2,"cost":0.0031,"firstArrival":12727320,"lastEnd":17038180,"flow":7098100.0}],"groups":{},"hours":[{"origin":0,"hour":0,"offered":1,"blocked":0},{"origin":1,"hour":0,"offered":1,"blocked":0}],"rejections":{}},"closedThrough":1798918169738605}')

INSERT INTO "events" VALUES(1,'[["batch-a","BATCH",0,11540310,-1,[11540310,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(2,'[["batch-b","BATCH",1,12727320,-1,[12727320,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(3,'[["call-b","VOIP",1,13859420,-1,[13859420,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(4,'[["fills-a","BATCH",0,14314380,-1,[14314380,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(6,'[["batch-b","BATCH",1,12727320,-1,[14038180,"RUNNING",1,1,null]],["batch-a","BATCH",0,11540310,-1,[14073020,"RUNNING",0,1,null]]]')

INSERT INTO "events" VALUES(7,'[["call-b","VOIP",1,13859420,-1,[14646660,"RUNNING",1,1,null]]]')

INSERT INTO "events" VALUES(8,'[["fills-a","BATCH",0,14314380,-1,[14875480,"RUNNING",0,1,null]]]')

INSERT INTO "events" VALUES(9,'[["batch-a","BATCH",0,11540310,-1,[16073020,"COMPLETED",0,1,null]]]')

INSERT INTO "events" VALUES(10,'[["call-b","VOIP",1,13859420,-1,[16646660,"COMPLETED",1,1,null]]]')

INSERT INTO "events" VALUES(11,'[["batch-b","BATCH",1,12727320,-1,[17038180,"COMPLETED",1,1,null]]]')

INSERT INTO "events" VALUES(12,'[["fills-a-too","BATCH",0,24692340,-1,[24692340,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(13,'[["fills-a-too","BATCH",0,24692340,-1,[24820470,"RUNNING",0,1,null]]]')

INSERT INTO "events" VALUES(14,'[["on-cloud","VOIP",0,26783080,-1,[26783080,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(15,'[["on-cloud","VOIP",0,26783080,-1,[27022070,"RUNNING",2,2,null]]]')

INSERT INTO "events" VALUES(16,'[["on-cloud","VOIP",0,26783080,-1,[29022070,"COMPLETED",2,2,null]]]')

INSERT INTO "events" VALUES(17,'[["fills-a-too","BATCH",0,24692340,-1,[29820470,"COMPLETED",0,1,null]]]')

INSERT INTO "events" VALUES(18,'[["fills-a","BATCH",0,14314380,-1,[29875480,"COMPLETED",0,1,null]]]')

INSERT INTO "events" VALUES(19,'[["running-b","BATCH",1,90578020,-1,[90578020,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(20,'[["pinned-b","BATCH",1,90662020,-1,[90662020,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(21,'[["running-b","BATCH",1,90578020,-1,[90733760,"RUNNING",1,1,null]]]')

INSERT INTO "events" VALUES(22,'[["backlog-b","BATCH",1,90951270,-1,[90951270,"ACCEPTED",-1,1,null]]]')

INSERT INTO "events" VALUES(23,'[["pinned-b","BATCH",1,90662020,-1,[90993990,"QUEUED",1,1,null]]]')

INSERT INTO "jobs" VALUES(1,'batch-a','BATCH',11540310,2000000,1000000,0,2000000,0,NULL,NULL,0,'COMPLETED','NODE',0,1,2,'{"done":2000000,"waited":0,"startedAt":14073020,"foundNoRoom":false,"cost":0.006,"migrations":0,"task":{"snapshot":null,"result":null}}',16073020,NULL,1798918168380701,'[11540310,"ACCEPTED",-1,1,null]
[14073020,"RUNNING",0,1,null]
[16073020,"COMPLETED",0,1,null]
')

INSERT INTO "jobs" VALUES(2,'batch-b','BATCH',12727320,3000000,1000000,1,3000000,0,NULL,NULL,1,'COMPLETED','NODE',1,1,2,'{"done":3000000,"waited":0,"startedAt":14038180,"foundNoRoom":false,"cost":0.003,"migrations":0,"task":{"snapshot":null,"result":null}}',17038180,NULL,1798918168457865,'[12727320,"ACCEPTED",-1,1,null]
[14038180,"RUNNING",1,1,null]
[17038180,"COMPLETED",1,1,null]
')

INSERT INTO "jobs" VALUES(3,'call-b','VOIP',13859420,2000000,50000,1,0,0,NULL,NULL,1,'COMPLETED','NODE',1,1,2,'{"done":2000000,"waited":0,"startedAt":14646660,"foundNoRoom":false,"cost":1.0E-4,"migrations":0,"task":{"snapshot":null,"result":null}}',16646660,NULL,1798918168417998,'[13859420,"ACCEPTED",-1,1,null]
[14646660,"RUNNING",1,1,null]
[16646660,"COMPLETED",1,1,null]
')

INSERT INTO "jobs" VALUES(4,'fills-a','BATCH',14314380,15000000,3000000,0,15000000,0,NULL,NULL,0,'COMPLETED','NODE',0,1,2,'{"done":15000000,"waited":0,"startedAt":14875480,"foundNoRoom":false,"cost":0.135,"migrations":0,"task":{"snapshot":null,"result":null}}',29875480,NULL,1798918169738605,'[14314380,"ACCEPTED",-1,1,null]
[14875480,"RUNNING",0,1,null]
[29875480,"COMPLETED",0,1,null]
')

INSERT INTO "jobs" VALUES(5,'fills-a-too','BATCH',24692340,5000000,1000000,0,5000000,0,NULL,NULL,0,'COMPLETED','NODE',0,1,2,'{"done":5000000,"waited":0,"startedAt":24820470,"foundNoRoom":false,"cost":0.015,"migrations":0,"task":{"snapshot":null,"result":null}}',29820470,NULL,1798918169731246,'[24692340,"ACCEPTED",-1,1,null]
[24820470,"RUNNING",0,1,null]
[29820470,"COMPLETED",0,1,null]
')

INSERT INTO "jobs" VALUES(6,'on-cloud','VOIP',26783080,2000000,50000,0,0,0,NULL,NULL,0,'COMPLETED','CLOUD',2,2,0,'{"done":0,"waited":0,"startedAt":27022070,"foundNoRoom":true,"cost":0.001,"migrations":0,"task":{"snapshot":null,"result":null}}',29022070,NULL,1798918169647975,'[26783080,"ACCEPTED",-1,1,null]
[27022070,"RUNNING",2,2,null]
[29022070,"COMPLETED",2,2,null]
')

INSERT INTO "jobs" VALUES(7,'running-b','BATCH',90578020,9000000000,6000000,1,9000000000,0,NULL,NULL,1,'RUNNING','NODE',1,1,2,'{"done":0,"waited":0,"startedAt":90733760,"foundNoRoom":false,"cost":0.0,"migrations":0,"task":{"snapshot":null,"result":null}}',90733760,NULL,NULL,'[90578020,"ACCEPTED",-1,1,null]
[90733760,"RUNNING",1,1,null]
')

INSERT INTO "jobs" VALUES(8,'pinned-b','BATCH',90662020,5000000,1000000,1,5000000,0,NULL,'{"deadline":-1,"requires":[],"pinned":true,"talksTo":{},"task":null,"memory":0.0,"bandwidth":0.0,"codec":"G711"}',1,'QUEUED','NODE',1,1,2,'{"done":0,"waited":0,"startedAt":-1,"foundNoRoom":true,"cost":0.0,"migrations":0,"task":{"snapshot":null,"result":null}}',90993990,NULL,NULL,'[90662020,"ACCEPTED",-1,1,null]
[90993990,"QUEUED",1,1,null]
')

INSERT INTO "jobs" VALUES(9,'backlog-b','BATCH',90951270,5000000,1000000,1,5000000,0,NULL,NULL,1,'ACCEPTED','BACKLOG',-1,1,0,NULL,90951270,NULL,NULL,'[90951270,"ACCEPTED",-1,1,null]
')
